"""The command line in Korean, and the tables that Korean users have."""

import json
import re
import runpy
import shlex
from pathlib import Path
from unicodedata import east_asian_width, normalize

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import glmviz
from glmviz import lessons
from glmviz.analysis.notation.equation import check_fitted
from glmviz.analysis.notation.letters import PRML
from glmviz.analysis.notation.wording import describe_model
from glmviz.analysis.snapshot import solve
from glmviz.cli import main
from glmviz.files import csv_export, latex_export, scene_file
from glmviz.files.importing import GALLERY, path_of
from glmviz.files.script_export import script
from glmviz.fitting import KINDS, Model
from glmviz.scene.flags import FLAGS
from glmviz.scene.generators import GENERATORS
from glmviz.text.translation import set_language

HANGUL = re.compile("[가-힣]")
PUPILS = (
    "몸무게,공부 시간,지역,점수,결과\r\n61,2,서울,55,불합격\r\n48,5,부산,71,합격\r\n"
    "70,4,서울,74,불합격\r\n55,7,부산,80,합격\r\n66,1,부산,44,합격\r\n52,6,서울,88,합격\r\n"
    "59,3,부산,58,불합격\r\n"
)
# Nothing in these is an English word, so any that is printed is the program's.
TABLES = {
    "학생.csv": PUPILS,
    "빈.csv": "",
    "머리.csv": "x,y\n",
    "하나.csv": "x,y\n1,2\n",
    "글.csv": "가,나\n강,산\n들,숲\n",
    "음수.csv": "x,y,n\n0,1,-2\n1,-3,4\n2,2,1\n3,5,2\n",
    "영.csv": "x,y\n0,4\n1,0\n2,0\n",
    "비율.csv": "x,y\n0,0.1\n1,0.4\n2,0.8\n",
    "날짜.csv": "날짜,y\n01/02/2024,1\n02/03/2024,2\n03/04/2024,4\n",
    "긴.csv": "x,y\n1,2,3,4\n5,6,7,8\n",
    "지저분.csv": "조사\n\nx,y\n(m),(s)\n1,2\n# 비고\n2,\n3,7\n4,8,9\n6,-999\n7,9\n합계,26\n",
    "옆.csv": "x,1,2,3,4,5\ny,2,4,5,9,9\n",
    "제이슨.csv": '[{"x": 1}]',
    "속성.arff": "@relation r\n@attribute x real\n",
    "깨진.xlsx": "PK\x03\x04?",
    "딴것.glmviz": "{}",
    "미래.glmviz": '{"format": "glmviz scene", "version": 99}',
    "시드.glmviz": '{"format": "glmviz scene", "version": 2, "scene": {"seed": -1}}',
}
FITS = {
    "ok": [
        *(f"--data {name}" for name in ("cars", "doctors", "menarche", "leukaemia", "hill")),
        *(f"--data sine --basis gaussian --method {m} --at 0.5" for m in FLAGS["method"].choices),
        "--data overdispersed-counts --at 0",
        "--data three-blobs --method bayes --at 0,0",
        "--data blobs --model perceptron",
        "--data cars --steps 3 --q 1",
        "--figure 3.7",
        "학생.csv --x 몸무게 지역 --log 몸무게 --y 점수 --at 60,서울",
        "지저분.csv",
        "옆.csv --model gamma",
        "음수.csv --x x --y y --model poisson",
        "하나.csv --method bayes",
    ],
    "empty": ["머리.csv --x x --y y"],
    "no_maximum": ["--data blobs", "영.csv --model poisson"],
    "underdetermined": ["하나.csv", "영.csv --degree 5 --model linear"],
    "not_separable": ["--data xor --model perceptron"],
    "diverged": ["--data cars --steps 500 --rate 100"],
}
BAD = [
    *(f"fit {name}" for name in ("빈.csv", "글.csv", "날짜.csv", "긴.csv", "제이슨.csv")),
    "fit 속성.arff",
    *(f"fit {name}" for name in ("깨진.xlsx", "딴것.glmviz", "미래.glmviz", "시드.glmviz")),
    *(f"fit {name}" for name in ("없음.csv", "없음.glmviz", ".", "")),
    *(f"fit {flag} 없음" for flag in ("--data", "--lesson", "--figure")),
    *(
        f"fit 학생.csv {flags}"
        for flags in (
            "--x 없음", "--x 점수 --y 점수", "--y 지역 --model linear", "--x 지역 --log 지역",
            "--x 1 --log 2", "--y 점수 --model logistic", "--sd 1 --trials 2", "--sheet 가",
            "--sd 1 --model poisson", "--exposure 1 --model linear", "--encoding 가",
            "--encoding ascii", "--delimiter 가나", "--decimal 가", "--header 99", "--header 가",
            "--x 1 --y 4 --at 가", "--x 1 --y 4 --at 1,2", "--x 3 --y 4 --at 대구",
            "--x 1 --y 4 --log 1 --at 0", "--save 가.csv", "--save 없음/가.glmviz", "--data cars",
            "--x", "--y", "--de 1", "--json=1", "--없음", "--model 가",
        )
    ),
    *(
        f"fit --data cars {flags}"
        for flags in (
            "--degree 99", "--degree 가", "--lambda -1", "--basis 가", "--through-origin",
            "--learn sequential", "--learn perceptron", "--learn newton --method lasso",
            "--sheet 가",
        )
    ),
    "fit 음수.csv --x x --y y --trials n",
    "fit 음수.csv --x x --y y --sd n",
    "fit 음수.csv --x x --y y --log x",
    "fit 비율.csv --model logistic",
    "fit 시드.glmviz --x 1",
    "fit --data sine --x 1",
    "fit --data blobs --degree 9",
    "fit --data blobs --model perceptron --method ridge",
    "fit --data three-blobs --model logistic",
    "render --data cars",
    "render --data cars --output 가.png --size 가",
    "render --data cars --output 가.png --theme 가",
    "slides",
    "grade 없음",
    "lessons 가",
    "가 나",
]  # fmt: skip
# What a user types, and so reads as it is.
CODES = {
    *(value for setting in FLAGS.values() for value in setting.choices or ()),
    *(flag.replace("_", "-") for flag in FLAGS),
    *(entry.name for entry in lessons.catalogue()),
    *GENERATORS, *GALLERY, *FITS, "fit", "render", "slides", "grade", "lessons", "glmviz", "canvas",
    "lambda", "trials", "exposure", "ascii", "tab", "space", "int", "light", "dark",
}  # fmt: skip


def english_in(text):
    """Its lower-case words that are not flags, suffixes or values of flags."""
    return set(re.findall(r"(?<![-.@\w])[A-Za-z][a-z][-_a-z]+", text)) - CODES


def cells(text):
    return sum(2 if east_asian_width(c) == "W" else 1 for c in normalize("NFC", text))


def in_parts(text):
    return normalize("NFD", text)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in TABLES.items():
        Path(name).write_bytes(text.encode())
    return lambda line: (main(shlex.split(line)), *capsys.readouterr())


def exports(path):
    """A saved scene's script, LaTeX and tables, in the current language."""
    scene = scene_file.load(path)
    snapshot = solve(scene, length=scene.look.step)
    found = [csv_export.predictions_csv(snapshot), csv_export.points_table(scene)]
    try:
        check_fitted(snapshot.fit)
    except glmviz.InputError:
        return found
    return [*found, *(f(snapshot) for f in (script, latex_export.equation, csv_export.terms_table))]


@pytest.mark.parametrize(("status", "line"), [(s, line) for s in FITS for line in FITS[s]])
def test_only_the_message_changes_in_what_programs_read(run, status, line):
    outputs, messages = [], []
    for code in ("en", "ko"):
        path = Path(f"{code}.glmviz")
        exit_code, output, errors = run(f"fit {line} --json --save {path} --language {code}")
        assert (exit_code, errors, json.loads(output)["status"]) == (0, "", status)
        messages.append(json.loads(output)["message"])
        rest = output.replace(json.dumps(messages[-1]), "", 1)
        set_language(code)
        outputs.append([rest, path.read_bytes(), *exports(path)])
    assert outputs[0] == outputs[1]
    assert bool(messages[0]) == bool(HANGUL.search(messages[1]))
    assert not english_in(messages[1])


def test_a_script_of_weights_set_by_hand_is_english(run, korean):
    run("fit --data cars --save 가.glmviz --language ko")
    snapshot = solve(scene_file.load(Path("가.glmviz")).replace(weights=(1.0, 2.0)))
    assert "These weights were set by hand" in script(snapshot)
    assert HANGUL.search(snapshot.fit.message)


@pytest.mark.parametrize("line", [line for lines in FITS.values() for line in lines])
def test_the_table_for_people_has_only_the_data_s_english(run, line):
    found = json.loads(run(f"fit {line} --json")[1])
    own = " ".join([*found["terms"][1:], *found.get("classes", ())])
    if (name := line.split()[1:2]) and name[0] in GALLERY:
        own += " " + path_of(name[0]).read_text(encoding="utf-8")
    code, output, _ = run(f"fit {line} --language ko")
    assert code == 0 and not english_in(output) - english_in(own)


@pytest.mark.parametrize("spelled", [str, in_parts])
def test_columns_line_up_beside_hangul(run, spelled):
    Path("가.csv").write_bytes(spelled(PUPILS).encode())
    output = run("fit 가.csv --x 몸무게 '공부 시간' 지역 --y 점수 --language ko")[1]
    _, weights, statistics = (part.splitlines() for part in output.split("\n\n"))
    assert len(weights) == 5 and weights[1].startswith("절편")
    assert len(set(map(cells, weights))) == len(set(map(cells, statistics))) == 1


@pytest.mark.parametrize("line", BAD)
def test_bad_input_is_refused_in_korean(run, line):
    code, output, errors = run(f"{line} --language ko")
    assert (code, output) == (2, "")
    assert errors.startswith("glmviz: 오류: ") and "%(" not in errors

    assert not english_in(errors)
    if line.startswith("fit"):
        assert run(f"{line} --language ko --json") == (code, output, errors)


@pytest.mark.parametrize("command", ["", "fit", "render", "slides", "grade", "lessons"])
def test_help_is_korean_and_fits_the_terminal(capsys, monkeypatch, command):
    monkeypatch.setenv("COLUMNS", "80")
    with pytest.raises(SystemExit):
        main([*command.split(), "--help", "--language", "ko"])
    usage, _, rest = capsys.readouterr().out.partition("\n\n")
    assert usage.startswith("사용법: ") and not english_in(rest)
    assert max(cells(line) for line in rest.splitlines() if HANGUL.search(line)) <= 80


def test_labels_follow_a_change_of_language():
    def labels():
        named = [*FLAGS.values(), *KINDS.values(), GENERATORS["step"], GENERATORS["counts"]]
        return [
            *(each.label for each in named),
            *(entry.title for entry in GALLERY.values()),
            *FLAGS["basis"].choices.values(),
            *FLAGS["learn"].choices.values(),
            describe_model(Model(basis="gaussian", method="bayes")),
        ]

    assert not HANGUL.search("".join(labels()))
    set_language("ko")
    assert all(map(HANGUL.search, labels()))


def test_a_symbol_is_typeset_before_a_particle():
    assert PRML.in_sentence("η가 y를 정합니다: why") == "$η$가 $t$를 정합니다: why"


@pytest.mark.parametrize("typed", [str, in_parts])
@pytest.mark.parametrize(
    ("encoding", "spelled"), [("cp949", str), ("utf-8-sig", str), ("utf-8", in_parts)]
)
def test_a_korean_table_from_fit_to_script(answer, encoding, spelled, typed):
    table, scene = Path(spelled("성적표.csv")), Path(spelled("장면.glmviz"))
    table.write_bytes(spelled(PUPILS).encode(encoding))
    flags = typed("--x '공부 시간' 지역 --y 결과 --method ridge --at 2,서울")
    found = answer(f"{table} {flags} --save {scene}")
    assert found["classes"] == ["불합격", "합격"]
    assert [normalize("NFC", t) for t in found["terms"][1:]] == ["공부 시간", "[지역 = 서울]"]

    Path("예측.py").write_bytes(script(solve(scene_file.load(scene))).encode())
    predict = runpy.run_path("예측.py")["predict"]
    expected = found["predictions"][0]["probabilities"]
    assert_allclose(predict({typed("공부 시간"): 2, typed("지역"): typed("서울")})[0], expected)
    assert_allclose(predict(pd.read_csv(table, encoding=encoding))[0], expected)


@pytest.mark.parametrize("typed", [str, in_parts])
@pytest.mark.parametrize("spelled", [str, in_parts])
def test_python_takes_either_spelling(spelled, typed):
    x = {spelled("지역"): list(map(spelled, ["서울", "부산"] * 2)), spelled("점수"): [1, 5, 3, 9]}
    fit = glmviz.fit(x, typed("점수"), category=typed("지역"))
    assert np.allclose(fit.predict({typed("지역"): [typed("서울"), typed("부산")]}), [2, 7])


def test_a_sheet_is_found_by_either_spelling(answer):
    pd.DataFrame({"x": [0, 1, 2], "y": [1, 3, 5.5]}).to_excel(
        "성적.xlsx", sheet_name=in_parts("성적"), index=False
    )
    assert answer("성적.xlsx --sheet 성적")["n"] == 3
