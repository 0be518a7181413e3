import json
import re

from hypothesis import given
from hypothesis import strategies as st

from proofchart.cli.printable import one_line
from proofchart.cli.views.mermaid import escaped

HOSTILE = '"] `x` %%{init}%% <script>\nclick n1 call f() #35; $$x$$ direction TB | www.a.example'
WORDS = r"(?:[^\"`%<>#;:$&*|\[\]{}\\]|#\d+;)*"
STATEMENT = re.compile(
    rf'n\d+\["<b>{WORDS}</b>(<br/>{WORDS})*"\]:::\w+|n\d+ -\.?->(\|"{WORDS}"\|)? n\d+|classDef .*'
)


def statements(output):
    first, *rest = (line.strip() for line in output.splitlines())
    assert first == "flowchart LR"
    assert [line for line in rest if not STATEMENT.fullmatch(line)] == []
    assert "direction TB" not in output
    assert "does not generate or validate law" in output
    return rest


@given(st.text() | st.text(HOSTILE))
def test_escaping_keeps_the_words_and_leaves_no_syntax(text):
    assert re.fullmatch(WORDS, escaped(text))
    assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), escaped(text)) == one_line(text)


def test_an_exchange_keeps_users_text_inside_its_labels(cli):
    said = dict.fromkeys(["id", "content", "remedy", "author"], HOSTILE)
    request = {
        "question": HOSTILE,
        "config": {"agents": "none"},
        "paths": [{"type": "literal", "argument": HOSTILE, "baseScore": 1}],
        "critiques": [{"target": "literal", "severity": 0.5, **said}],
        "defenses": [{"responseTo": HOSTILE, "defense": HOSTILE, "evidence": "e", "strength": 0.5}],
    }
    lines = statements(cli("deliberate", "-", "--mermaid", stdin=json.dumps(request)))
    assert 'n2 -->|"severity 0.50"| n3' in lines
    assert 'n3 -->|"stands at 0.25"| n4' in lines


def test_a_fact_read_both_ways_is_one_node_of_the_tree(cli):
    fact = {"source": HOSTILE, "finding": HOSTILE, "confidence": 0.9}
    branches = [
        {"hypothesis": side + HOSTILE, "evidence": [fact | {"type": side}]}
        for side in ("supporting", "disconfirming")
    ]
    request = json.dumps({"question": HOSTILE, "branches": branches})
    lines = statements(cli("adjudicate", "-", "--mermaid", stdin=request))
    assert 'n2 -->|"for 0.90"| n3' in lines
    assert 'n4 -.->|"against 0.90"| n3' in lines


def test_a_stored_charts_claims_share_one_flowchart(cli, case):
    cli("claim", "add", "breach", "The crane stood idle")
    lines = statements(cli("deliberate", "--chart", "breach", "--mermaid"))
    assert sum("<b>Claim</b>" in line for line in lines) == 2
