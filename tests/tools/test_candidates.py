import json


def test_each_line_of_input_gets_its_list(shell):
    given = b"\xef\xbb\xbfppl\tignored\r\n\n2moro \n|||\n"
    lines = shell.output("candidates", "--top", "2", given=given).decode().splitlines()
    rows = [line.split("\t") for line in lines]
    assert [row[0] for row in rows] == ["ppl", "", "2moro", "|||"]
    assert (rows[0][1], rows[2][1], len(rows[0])) == ("people", "tomorrow", 3)


def test_the_lists_can_be_scored(shell):
    (shell.folder / "gold.tsv").write_text("ppl\tpeople\n2moro\tzebra\n")
    lists = shell.output("candidates", "ppl", "2moro", "--system", "channel")
    scores = json.loads(shell.output("evaluate", "gold.tsv", "-", "--json", given=lists))["scores"]
    assert scores["top1"]["value"] == 50


def test_an_unknown_system_is_refused_with_those_that_exist(shell):
    assert "no system 'mt'; it has best, channel" in shell.refusal("candidates", "--system", "mt")
