import io
import math

import numpy as np
import pytest

import gridwalk as gw

WALL = math.inf
COSTS = [[1, 2.5, 30], [4, WALL, 0]]


def costs(found):
    return np.where(found.grid.passable, found.grid.cost, WALL).tolist()


def npy(array, **options):
    file = io.BytesIO()
    np.save(file, array, **options)
    return file.getvalue()


def loaded(tmp_path, data, **options):
    (tmp_path / "map.npy").write_bytes(data)
    return gw.load(tmp_path / "map.npy", **options)


@pytest.mark.parametrize(
    "text",
    [
        "1,2.5,30\n4,#,0",
        "1, 2.5, 30\n4, X, 0",
        "1,\t2.5,\t30\n4,\tx,\t0",
        "1\t2.5\t30\n4\tinf\t0",
        "1\t2,5\t30\n4\tInf\t0",
        "  1  2.5  30\n  4    ∞   0",
        "1 2,5\t30\n4 # 0",
        "1;2,5;30\n4;#;0",
        "1;2.5;30\n4;#;0",
        "sep=;\n1;2,5;30\n4;#;0",
        '"1","2.5","30"\n"4","#","0"',
        '1,"2,5",30\n4,#,0',
        ",,,,\n,1,2.5,30,\n,,,,\n,4,#,0,\n,,,,",
        "1.0e+00 2.5e+00 3.0E+01\n+4. Infinity .0",
    ],
)
def test_spellings_of_one_matrix(text):
    found = gw.parse(text)
    assert (costs(found), found.start, found.goal) == (COSTS, (0, 0), (1, 2))


@pytest.mark.parametrize(
    "text",
    [
        "Costs\n1,2.5,30\n4,#,0",
        "2024 survey;;\n1;2,5;30\n4;#;0",
        "Costs; in minutes\n\nSaved 2 May, by me\n1,2.5,30\n4,#,0",
        "# costs\n1 2.5 30\n4 # 0",
        "x,y,z\n1,2.5,30\n4,#,0",
        ",0,1,2\n0,1,2.5,30\n1,4,inf,0",
        '"","V1","V2","V3"\n"1",1,2.5,30\n"2",4,Inf,0',
    ],
)
def test_titles_and_labels_are_left_out_with_a_warning(text):
    with pytest.warns(gw.InputWarning, match="not as costs"):
        assert costs(gw.parse(text)) == COSTS


@pytest.mark.parametrize(
    ("text", "wall", "expected"),
    [
        ("12#\n405", None, [[1, 2, WALL], [4, 0, 5]]),
        ("123\n495", "91", [[WALL, 2, 3], [4, WALL, 5]]),
        ("1.5\n2.5", None, [[1.5], [2.5]]),
        ("1.250;2.500", None, [[1.25, 2.5]]),
        ("2,255\n5,3", "255", [[2, WALL], [5, 3]]),
        ("2,-1.0\n0,3", "-1,0", [[2, WALL], [WALL, 3]]),
        ("2,NaN\nW,3", "nan W", [[2, WALL], [WALL, 3]]),
    ],
)
def test_digits_columns_and_named_walls(text, wall, expected):
    assert costs(gw.parse(text, wall=wall)) == expected


@pytest.mark.parametrize(
    ("text", "wall"),
    [("001", "1"), ("1 1 0", "0"), ("1,1,0", 0), ("0,0,100", "100"), ("0 0 -1", "-1")],
)
def test_one_value_for_floor_is_a_plain_map(text, wall):
    grid = gw.parse(text, wall=wall).grid
    assert (grid.passable.tolist(), grid.cost) == ([[True, True, False]], None)


@pytest.mark.parametrize(
    ("text", "wall", "warning"),
    [("0,1,2\n5,6,7", None, "looks like column numbers"), ("1,2\n3,4", "12", "no cell is 12")],
)
def test_doubtful_readings_are_announced(text, wall, warning):
    with pytest.warns(gw.InputWarning, match=warning):
        assert gw.parse(text, wall=wall).grid.passable.all()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0,1\n1,0", "either 0 or 1 could be the floor"),
        ("01\n10", "either 0 or 1 could be the floor"),
        ("1,2\n3\n4,5", "line 2: rows differ"),
        ("2 4\n1 2 3\n4 5 6", "line 1: rows differ"),
        ("1,-1\n3,4", "line 1, column 2: '-1' is not a cost"),
        (",1,2\n,3,nan", "line 2, column 3: 'nan'"),
        ("1,,2\n3,4,5", "line 1, column 2: an empty cell"),
        ("n/a,2,3\n1,2,3", "line 1, column 1: 'n/a'"),
        ("NA,NA,3\n1,2,3", "line 1, column 1: 'NA'"),
        ("1,2.5,about 3\n4,5,6\n7,8,9", "line 1, column 3: 'about 3'"),
        ("NA,NA,NA\n4,5,6\n7,8,9", "line 1, column 1: 'NA'"),
        ("none none none\n4 5 6\n7 8 9", "line 1, column 1: 'none'"),
        ("null 5 6\n4 5 6\n7 8 9", "line 1, column 1: 'null'"),
        ("sea;sea;sea\n4;5;6\n7;8;9", "line 1, column 1: 'sea'"),
        ("1,2,x3\n4,5,6\n7,8,9", "line 1, column 3: 'x3'"),
        ("1O3\n456", "line 1, column 2: 'O'"),
        ("1,1e999", "column 2: '1e999'"),
        ("2,1_0", "column 2: '1_0'"),
        ("1 200\t2\n3 400\t5", "line 1, column 1: '1 200'"),
        ("1.200;2\n3;4", "line 1: .*decimals or thousands"),
        ('"1,200",2\n3,4', "line 1: .*decimals or thousands"),
        ("1.5;2,5", "has a comma and others have points"),
        ("1,9007199254740993", r"2\*\*53"),
    ],
)
def test_refusals_name_the_cause_and_place(text, message):
    with pytest.raises(gw.InputError, match=message):
        gw.parse(text)


@pytest.mark.parametrize("dtype", ["<f8", ">f8", "f4", "f2"])
@pytest.mark.parametrize("order", "CF")
def test_npy_of_any_layout(tmp_path, dtype, order):
    assert costs(loaded(tmp_path, npy(np.array(COSTS, dtype, order=order)))) == COSTS


@pytest.mark.parametrize(
    ("array", "advice"),
    [
        (np.int8([[0, 100, 0], [0, -1, 0], [0, 0, 0]]), {"floor": "0"}),
        (np.float32([[2, np.nan, 3], [1, np.nan, 1], [1, 7, 9]]), {"wall": "nan"}),
        (np.float32([[2, -3.4e38, 3], [1, -3.4e38, 1], [1, 7, 9]]), {"wall": "-3.4e+38"}),
    ],
)
def test_a_value_in_an_npy_that_is_no_cost_gets_advice(tmp_path, array, advice):
    [(option, value)] = advice.items()
    with pytest.raises(gw.InputError) as refusal:
        loaded(tmp_path, npy(array))
    assert f"{option}={value!r}" in str(refusal.value)
    passable = loaded(tmp_path, npy(array), **advice).grid.passable
    assert np.argwhere(~passable).tolist() == [[0, 1], [1, 1]]


@pytest.mark.filterwarnings("error")
def test_two_columns_with_a_wall_are_no_list_of_cells():
    assert gw.parse("1,2\n3,inf\n5,6").grid.passable.sum() == 5


def test_npy_masks(tmp_path):
    mask = np.array([[True, False]])
    assert loaded(tmp_path, npy(mask)).grid.passable.tolist() == [[True, False]]
    assert loaded(tmp_path, npy(mask), wall="1").grid.passable.tolist() == [[False, True]]
    found = loaded(tmp_path, npy(mask * np.uint8(255)), wall="255")
    assert found.grid.passable.tolist() == [[False, True]]


def header_only(shape):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        file, {"descr": "<f8", "fortran_order": False, "shape": shape}
    )
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (npy(np.array([[{}]]), allow_pickle=True), "not object"),
        (npy(np.ones(3)), "2-D"),
        (npy(np.ones((0, 3))), "at least one row"),
        (npy(np.eye(2, dtype=int)), "either 0 or 1 could be the floor"),
        (npy(np.array([[2, np.nan]])), r"cell \(0, 1\) is nan"),
        (npy(np.ones((3, 3)))[:-1], "cut short"),
        (npy(np.ones((3, 3)))[:20], "header is damaged"),
        (header_only((10**6, 10**6)), "past the limit"),
        (header_only((10**4, 10**4)), "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_npy(tmp_path, data, message):
    with pytest.raises(gw.InputError, match=f"map.npy: .*{message}"):
        loaded(tmp_path, data)


@pytest.mark.filterwarnings("error")
def test_a_signalling_nan_is_refused_without_noise_from_numpy(tmp_path):
    with pytest.raises(gw.InputError, match=r"cell \(0, 1\)"):
        loaded(tmp_path, npy(np.array([[0x4000, 0xFCBF]], np.uint16).view(np.float16)))


def test_a_header_with_true_for_a_side(tmp_path):
    assert costs(loaded(tmp_path, header_only((True, 1)) + np.array(2, "<f8").tobytes())) == [[2]]
