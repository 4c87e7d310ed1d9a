"""Currencies by sign and by ISO 4217 code. The classifier does not read this list."""

import unicodedata
from typing import NamedTuple


class Currency(NamedTuple):
    one: str
    several: str
    hundredth: tuple[str, ...] = ()  # one and several; empty where nobody counts them


def _named(name: str, hundredth: tuple[str, ...] = ()) -> Currency:
    """`krona/kronor` gives both forms. Any other name takes an `s`."""
    one, _, several = name.partition("/")
    country = one.rpartition(" ")[0]
    return Currency(one, f"{country} {several}".strip() if several else one + "s", hundredth)


_CENT, _PENNY, _PAISA = ("cent", "cents"), ("penny", "pence"), ("paisa", "paise")
_DOLLARS = {
    **{"$ ＄": "", "US$ U.S.$ $US USD": "U S", "A$ AU$ AUD": "Australian"},
    **{"C$ CA$ CAN$ CAD": "Canadian", "NZ$ NZD": "New Zealand", "HK$ HKD": "Hong Kong"},
    **{"S$ SG$ SGD": "Singapore", "NT$ TWD": "Taiwan"},
}
_WITH_HUNDREDTHS = {
    **{signs: _named(f"{country} dollar".strip(), _CENT) for signs, country in _DOLLARS.items()},
    "£ ￡ GBP": _named("pound", _PENNY),
    "€ EUR": _named("euro", _CENT),
    "₹ ₨ Rs Rs. INR": _named("rupee", _PAISA),
    "₽ RUB": _named("ruble", ("kopek", "kopeks")),
    "R$ BRL": _named("real/reais", ("centavo", "centavos")),
    "ZAR": _named("rand/rand", _CENT),
}
_WITHOUT_HUNDREDTHS = {
    **{"¥ ￥ JPY": "yen/yen", "₩ KRW": "won/won", "¢": "cent", "CNY RMB CN¥": "yuan/yuan"},
    **{"CHF": "Swiss franc", "₣": "franc", "₺ ₤": "lira/lira", "₪ ILS": "shekel", "₱": "peso"},
    **{"₫ VND": "dong/dong", "฿ THB": "baht/baht", "₦ NGN": "naira/naira", "₴ UAH": "hryvnia"},
    **{"₿ BTC": "bitcoin", "₸ KZT": "tenge/tenge", "₵ GHS": "cedi", "৳ BDT": "taka/taka"},
    **{"MX$ MXN": "Mexican peso", "ARS": "Argentine peso", "CLP": "Chilean peso"},
    **{"SEK": "Swedish krona/kronor", "NOK": "Norwegian krone/kroner", "zł PLN": "zloty"},
    **{"DKK": "Danish krone/kroner", "ISK": "Icelandic krona/kronur", "HUF": "forint"},
    **{"Kč CZK": "Czech koruna", "AED": "dirham", "SAR": "Saudi riyal", "QAR": "Qatari riyal"},
    **{"EGP": "Egyptian pound", "PKR": "Pakistani rupee", "LKR": "Sri Lankan rupee"},
    **{"Rp IDR": "rupiah/rupiah", "MYR": "ringgit/ringgit", "KES": "Kenyan shilling"},
    **{"KWD": "Kuwaiti dinar"},
}
_END_OF_SIGNS = 0x20000  # no currency sign lies beyond Unicode's second plane
CURRENCIES = {
    **{
        sign: _named(unicodedata.name(sign).lower().removesuffix(" sign"))
        for sign in map(chr, range(_END_OF_SIGNS))
        if unicodedata.category(sign) == "Sc"
    },
    **{sign: money for signs, money in _WITH_HUNDREDTHS.items() for sign in signs.split()},
    **{sign: _named(name) for signs, name in _WITHOUT_HUNDREDTHS.items() for sign in signs.split()},
}
CURRENCIES["US $"] = CURRENCIES["US$"]
CURRENCIES |= {code.lower(): CURRENCIES[code] for code in ("USD", "EUR", "GBP", "INR", "CHF")}
