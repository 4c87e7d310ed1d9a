"""Classes of English words that say how a number near them is read."""

from lexnorm.nsw.lists.abbreviations import state_names

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_CLASSES = {
    "month": " ".join(MONTHS).lower() + " jan feb mar apr jun jul aug sep sept oct nov dec",
    "weekday": "monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu "
    "thurs fri sat sun today tomorrow tonight",
    "before year": "in since until till by from during circa early late mid spring summer autumn "
    "fall winter year born died est copyright ©",
    "era": "bc ad bce ce b.c a.d",
    "before time": "at until till by before after from around",
    "clock": "am pm a.m p.m o'clock gmt utc est pst cet bst edt noon sharp morning evening",
    "telephone": "call calls calling phone tel telephone ph fax ring dial text mobile cell hotline "
    "helpline contact reach ext extension whatsapp",
    "street": "street st road rd avenue ave lane ln drive dr boulevard blvd way place pl court ct "
    "terrace square highway hwy parkway crescent gardens row walk close broadway circle",
    "dwelling": "apartment apt flat suite ste unit building plot",
    "postal": "zip postcode postal box p.o po",
    "code": "code codes pin room flight channel gate ext extension account order ticket id serial "
    "ref reference patent password passcode error port ending isbn invoice tracking card "
    "confirmation booking policy licence license plate locker",
    "product": "boeing airbus model windows intel pentium porsche peugeot nokia xbox iphone rtx "
    "gtx route interstate highway type series form apollo playstation",
    "label": "no number section chapter page pages p pp vol volume part act figure table version "
    "level season episode phase stage grade class war step round week day",
    "ruler": "king queen pope emperor prince tsar henry george louis charles edward james john "
    "william richard elizabeth paul philip frederick alexander napoleon",
    "magnitude": "million billion trillion thousand bn mln",
    "currency": "$ £ € ¥ ₹ dollars dollar pounds euros euro cents yen rupees usd eur gbp",
    "percent": "% percent pct",
    "quantity": "about approximately nearly over under than only almost least some total of up",
    "compass": "north south east west n s e w",
    "pronoun": "i you he she we they it me us",
    "article": "the a an",
    "link": "and or to - –",
}
_CUES: dict[str, tuple[str, ...]] = {}
for _name, _words in _CLASSES.items():
    for _word in _words.split():
        _CUES[_word] = (*_CUES.get(_word, ()), _name)


def cues_of(word: str) -> tuple[str, ...]:
    return _CUES.get(word.lower(), ()) + (("state",) if word in state_names() else ())
