"""English slurs, which a model with `forbid_slurs` never writes. They are not censored in input."""

import codecs

# In ROT13, so that nobody meets them in a search of the code.
_SLURS = """
    nob ornare ovgpu ovgpurf puvanzna puvax pbbyvr pbba phag qntb qnexrl qnexvr qnexl qvxr qlxr
    snt snttbg snttl sntbg tbyyvjbt tbbx tlc tlccrq tlccb ubr ubzb ubaxrl ubaxl vawha wnc
    wvtnobb xnssve xvxr xenhg yrfob zvqtrg zbatbybvq arterff arteb artebrf avt avttn avttnu
    avttnm avttre avtthu avtyrg cnxv cvpxnavaal cbynpx cbbs cbbsgre enturnq erqfxva ergneq
    ergneqrq fnzob furznyr fxnax fyhg fcnfgvp fcnm fcvp fcvpx fdhnj gneq gbjryurnq genaal
    jrgonpx juber jbt jbc lvq
"""


def slurs() -> list[str]:
    words = codecs.decode(_SLURS, "rot13").split()
    plurals = (word[:-1] + "ies" if word.endswith("y") else word + "s" for word in words)
    return sorted({*words, *plurals})
