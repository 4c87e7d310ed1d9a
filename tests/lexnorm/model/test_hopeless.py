from lexnorm import Normalizer


def test_the_first_test_spares_rare_words_and_changes_no_option():
    proposer = Normalizer.load().editor.best.proposer
    faults = ["altittude", "feeing", "readyy", "u"]
    units = ["trilobite", "szczecin", *faults]
    ranked, lists = proposer._worth_ranking(units)
    assert ranked == faults
    whole = proposer.gate_rows(faults, proposer.lists(faults))
    assert proposer.gate_rows(ranked, lists).features.tobytes() == whole.features.tobytes()
