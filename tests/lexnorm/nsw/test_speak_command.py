import pytest

from lexnorm.streams.engine import Engine
from lexnorm.text.changes import Change, apply_changes
from tools.main import main


@pytest.mark.parametrize(
    ("name", "options", "content", "spoken"),
    [
        ("a.txt", [], "u owe $5\r\n\nin 44 BC", "u owe five dollars\r\n\nin forty-four B C"),
        ("a.txt", [], "one&#10;line\n", "one line\n"),
        ("a.jsonl", [], '{"id": 7, "text": "5%"}\n', '{"id": 7, "text": "five percent"}\n'),
        ("a.norm", [], "$3\nbillion\n", "$3\tthree billion dollars\nbillion\t\n"),
        (
            "a.csv",
            ["--column", "text", "--output-column", "said"],
            "id,text\n7,2 kg\n",
            "id,text,said\n7,2 kg,two kilograms\n",
        ),
    ],
)
def test_each_format_is_spoken_without_a_normalizer(
    nsw_run, tmp_path, name, options, content, spoken
):
    source, output = tmp_path / name, tmp_path / "out"
    source.write_bytes(content.encode())
    model = str(nsw_run / "model")
    assert main(["speak", str(source), "--model", model, "-o", str(output), *options]) == 0
    assert output.read_bytes().decode() == spoken


class Overeager:
    """A normalizer that changes every one of these words, wherever it stands."""

    def analyze_many(self, texts):
        words = {"u": "you", "BC": "because", "MLB": "mob", "II": "it", "est": "best", "Fri": "for"}
        return [
            [
                Change(at, at + len(word), word, words[word], 0.9)
                for at, word in sorted((text.find(word), word) for word in words if word in text)
            ]
            for text in texts
        ]


def test_the_normalizer_leaves_what_is_to_be_spelled_unless_the_user_replaces_it(speaker):
    text = "u saw the MLB in 44 BC with Henry II at 3 pm est Mon-Fri"
    for replaced, expected in [
        (frozenset(), "yo" + text),
        (frozenset(["mlb"]), "yo" + text.replace("MLB", "mob")),
    ]:
        (changes,) = Engine(Overeager(), speaker.speak_many, speaker, replaced).changes([text])
        assert apply_changes(text, changes) == expected
