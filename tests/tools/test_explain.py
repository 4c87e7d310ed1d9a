def test_it_names_the_generators_and_the_reason(shell):
    lines = shell.output("explain", given=b"so many ppl\n\n!!\n").decode().splitlines()
    assert lines[:2] == ["so many ppl", "→ so many people"]
    assert any(line.startswith("ppl → people: confidence") for line in lines)
    assert any(line.split()[:2] == ["channel:", "people,"] for line in lines)
    assert lines[-4:] == ["!!", "→ !!", "", "No word has a candidate."]
