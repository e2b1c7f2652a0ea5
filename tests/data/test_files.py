"""A file as people save it gives the same result as a clean one, or an error that names the cause."""

import csv
import datetime
import io
import re
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt

from lsr.data import read_rankings
from lsr.data.options import MAX_BYTES, MAX_CELLS, MAX_FEATURES, MAX_ROWS

HEADER = ["age", "income", "thé", "café", "juice"]
ROWS = [[31, 2.5, 1, 2, 3], [45, 3.1, 3, 1, 2], [22, 1.9, 2, 3, 1], [58, 4.25, 2, 1, 3], [39, -0.5, 1, 3, 2]]
LINES = [",".join(map(str, row)) for row in [HEADER, *ROWS]]
CLEAN = "\n".join(LINES) + "\n"
BODY = "\n".join(LINES[1:]) + "\n"
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
FRAME = pd.DataFrame(ROWS, columns=HEADER)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def repacked(data, part, content):
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        parts = {name: old.read(name) for name in old.namelist()} | {part: content}
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name, body in parts.items():
            new.writestr(name, body)
    return buffer.getvalue()


def strict(data):
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        for name in old.namelist():
            body = re.sub(
                rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006",
                rb"purl.oclc.org/ooxml/\1",
                old.read(name),
            )
            data = repacked(data, name, body)
    return data


def old_workbook(rows):
    sheet = (book := xlwt.Workbook()).add_sheet("data")
    for (i, j), value in np.ndenumerate(np.array(rows, object)):
        sheet.write(i, j, value)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def open_document(frame, index=False):
    frame.to_excel(buffer := io.BytesIO(), engine="odf", index=index)
    return buffer.getvalue()


def read(content, **options):
    return read_rankings(content.encode() if isinstance(content, str) else content, **options)


SAME = {
    "clean": CLEAN,
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32", "cp1252")},
    **{repr(end): CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\n\n", ",\n", ",,,\n")},
    **{repr(mark): CLEAN.replace(",", mark) for mark in (";", "\t", "|", " ", "   ", " , ", ",\t", "\xa0,")},
    "decimal commas": GERMAN,
    "decimal commas and tabs": GERMAN.replace(";", "\t"),
    "quoted decimal commas": re.sub(r"[^;\n]+", r'"\g<0>"', GERMAN).replace(";", ","),
    "sep line": "sep=;\n" + GERMAN,
    "whole lines quoted": "".join(f'"{line}"\n' for line in LINES),
    "titles": "Drinks survey, spring\nExported,2024-03-01\n\n" + CLEAN,
    "padded title": "Drinks survey,,,,\n,,,,\n" + CLEAN,
    "metadata": "Respondents,5\nVersion,2\n" + CLEAN,
    "comments": "# made by hand; do not edit\n" + CLEAN.replace("22,", "# second day\n22,"),
    "numpy header": "# " + CLEAN,
    "units row": LINES[0] + "\nyears,k€,,,\n" + BODY,
    "types row": LINES[0] + "\nDOUBLE,DOUBLE,NUMERIC,NUMERIC,NUMERIC\n\n" + BODY,
    "totals": CLEAN + "Total,11.25,9,10,11\nMean,2.25,1.8,2,2.2\n",
    "footer": CLEAN + "\nSource: our survey, 2024\nEnd of report\n",
    "end-of-file mark": CLEAN + "\x1a",
    "repeated header": CLEAN.replace("22,", LINES[0] + "\n22,"),
    "empty first column": "".join(f",{line}\n" for line in LINES),
    "note at the side": CLEAN.replace("1,2\n", "1,2,,check this\n"),
    "pandas index": FRAME.to_csv(),
    "pandas index, saved twice": FRAME.reset_index(names="Unnamed: 0").to_csv(),
    "R row names": LINES[0] + "\n" + "".join(f'"{i}",{line}\n' for i, line in enumerate(LINES[1:], 1)),
    "markdown": "".join(
        f"| {line.replace(',', ' | ')} |\n" for line in [LINES[0], "---,---,---", *LINES[1:]]
    ),
    "merged header": "age,income,Your ranking,,\n,,thé,café,juice\n" + BODY,
    "qualtrics": "Q1,Q2,Q3_1,Q3_2,Q3_3\nage,income,Rank these - thé,Rank these - café,Rank these - juice\n"
    + ",".join(['"{""ImportId"":""QID1""}"'] * 5)
    + f"\n{BODY}",
    "xlsx": workbook(data=[HEADER, *ROWS]),
    "xlsx with title": workbook(data=[[None, "Drinks"], [], *([None, *row] for row in [HEADER, *ROWS])]),
    "xlsx of text": workbook(data=[line.split(";") for line in GERMAN.splitlines()]),
    "xlsx of pasted lines": workbook(data=[[line] for line in LINES]),
    "xlsx with notes first": workbook(
        about=[["Read me"], ["Ranks are", "on the next sheet"]], none=[], data=[HEADER, *ROWS]
    ),
    "xlsx with dates": workbook(
        data=[["when", *HEADER], *([datetime.datetime(2024, 3, 1 + i), *row] for i, row in enumerate(ROWS))]
    ),
    "parquet": FRAME.to_parquet(),
    "parquet with an index": FRAME.set_axis([7, 3, 9, 1, 4]).to_parquet(),
    "parquet of categories": FRAME.astype({"age": "category", "juice": "string"}).to_parquet(),
    "json lines": FRAME.to_json(orient="records", lines=True),
    "json lines from an old mac": FRAME.to_json(orient="records", lines=True).replace("\n", "\r"),
    "json lines from windows": FRAME.to_json(orient="records", lines=True)
    .replace("\n", "\r\n\r\n")
    .encode("utf-16"),
    "json lines with nested data": FRAME.assign(chat=[[{"role": "user"}]] * 5).to_json(
        orient="records", lines=True
    ),
    "xls": old_workbook([HEADER, *ROWS]),
    "ods": open_document(FRAME),
    "strict xlsx": strict(workbook(data=[HEADER, *ROWS])),
    "size line": "5 2 3\n" + CLEAN.replace(",", " "),
    "arff with comments": "@relation r % name\n"
    + "".join(f'@attribute "{name}" real % it\'s a number\n' for name in HEADER)
    + "@data % rows\n"
    + BODY.replace("\n", ' % it\'s "late", sorry\n').replace("2.5", "'2.5'"),
    "arff": "% drinks\n@RELATION r\n"
    + "".join(f"@ATTRIBUTE '{name}' NUMERIC\n" for name in HEADER)
    + f"@DATA\n% rows\n{BODY}",
}


@pytest.mark.parametrize("name", SAME)
def test_same_as_the_clean_file(name):
    data = read(SAME[name])
    assert (data.features, data.labels) == (HEADER[:2], HEADER[2:])
    assert np.hstack([data.X, data.ranks]).tolist() == ROWS


@pytest.mark.parametrize(
    "text",
    [BODY, "Drinks survey\n" + BODY, GERMAN.partition("\n")[2], pd.DataFrame(ROWS).to_csv(index=False)],
)
def test_without_names_no_row_is_lost(text):
    data = read(text)
    assert np.hstack([data.X, data.ranks]).tolist() == ROWS


def test_sources_are_paths_bytes_or_open_files(tmp_path):
    (path := tmp_path / "drinks").write_text(CLEAN, encoding="utf-8")
    for source in (path, str(path), io.BytesIO(CLEAN.encode()), io.StringIO(CLEAN)):
        assert read_rankings(source).X.tolist() == [row[:2] for row in ROWS]


def test_the_user_can_say_what_detection_cannot():
    assert (
        read(CLEAN.replace("thé", "чай").replace("é", "e").encode("cp1251"), encoding="cp1251").labels[0]
        == "чай"
    )
    assert read(CLEAN.replace(",", "^"), separator="^").labels == HEADER[2:]
    assert read("7,8,1,2,3\n" + BODY, header=True).features == ["7", "8"]
    two = workbook(spring=[HEADER, *ROWS], autumn=[HEADER, *ROWS[:4]])
    assert (len(read(two).X), len(read(two, sheet="Autumn").X)) == (5, 4)
    assert '"autumn"' in read(two).notices[0]


def test_merged_cells_keep_their_value_and_merged_titles_stay_titles():
    book = openpyxl.Workbook()
    rows = [["Our survey"], ["town", "age", "Rank these"], [None, None, "tea_x000D_\ntime", "gin", "pop"]]
    rows += [["Ely", 31, 1, 2, 3], [None, 45, 1, None, 3], ["York", 22, 3, 1, 2], [None, None, 2, 3, 1]]
    for row in rows:
        book.active.append(row)
    for cells in ("A1:E1", "A2:A3", "B2:B3", "C2:E2", "A4:A5", "A6:A7", "B6:B7", "C5:D5"):
        book.active.merge_cells(cells)
    book.save(buffer := io.BytesIO())
    data = read(buffer.getvalue())
    assert (data.features, data.labels) == (["town=Ely", "town=York", "age"], ["tea time", "gin", "pop"])
    assert data.X.tolist() == [[1, 0, 31], [1, 0, 45], [0, 1, 22], [0, 1, 22]]
    assert data.ranks.tolist() == [[1, 2, 3], [1, 1, 3], [3, 1, 2], [2, 3, 1]]


@pytest.mark.parametrize("age", [45, 45.5])
def test_merged_numbers_in_an_old_workbook(age):
    sheet = (book := xlwt.Workbook()).add_sheet("data")
    for i, row in enumerate([["age", "tea", "gin", "pop"], [31, 1, 2, 3], [age], [None, 3, 1, 2]]):
        for j, value in enumerate(row):
            if i != 2 and value is not None:
                sheet.write(i, j, value)
    sheet.write_merge(2, 3, 0, 0, age)
    sheet.write_merge(2, 2, 1, 2, 1)
    sheet.write(2, 3, 3)
    book.save(buffer := io.BytesIO())
    data = read(buffer.getvalue(), ranking="2:4")
    assert np.hstack([data.X, data.ranks]).tolist() == [[31, 1, 2, 3], [age, 1, 1, 3], [age, 3, 1, 2]]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("at", [0, 2, 5])
@pytest.mark.parametrize("comment", ["a, b, c, d, e, f.\nThanks!", 'Well,\n\n"so", 1,2,3,4,5\nu,v,w,x,y,z\n'])
def test_a_comment_over_several_lines_is_one_cell(separator, at, comment):
    notes = ["comment", "", comment.replace(",", separator), "fine", "", ""]
    rows = [[*row[:at], note, *row[at:]] for row, note in zip([HEADER, *ROWS], notes, strict=True)]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    data = read(text.getvalue())
    assert np.hstack([data.X, data.ranks]).tolist() == ROWS


def test_ditto_marks_do_not_swallow_a_row():
    with pytest.raises(ValueError, match=r"Line 3.*quotation mark"):
        read('age,ranking,town\n31,a>b,Ely\n45,b>a,"\n22,a>b,"\n58,b>a,York\n')


@pytest.mark.parametrize("names", [["Price > 10", "Price > 20"], ["a>b", "b>a"], ["x > y", "y > x"]])
@pytest.mark.parametrize("values", ["10", "yn"])
@pytest.mark.parametrize("title", ["", "Our survey\n"])
def test_names_that_look_like_chains_are_still_the_header(names, values, title):
    data = read(
        title
        + ",".join(names)
        + ",ranking\n"
        + "{0},{1},a>b\n{0},{0},b>a\n{1},{0},a>b\n{1},{1},b>a\n".format(*values)
    )
    assert ([feature.column for feature in data.encoding], data.labels) == (names, ["a", "b"])
    assert data.ranks.tolist() == [[1, 2], [2, 1]] * 2


def test_merged_cells_in_an_open_document_are_not_lost_in_silence():
    with pytest.warns(UserWarning, match="merged cells"):
        read(open_document(FRAME.assign(town=list("EEYYY")).set_index(["town", "age"]), index=True))


def test_numbers_in_a_workbook_are_exact():
    values = [0.1 + 2**-40, 123456789012345, 1e-7, -2.5e300 / 1e250, 3]
    assert read(workbook(data=[["x", *HEADER], *([v, *row] for v, row in zip(values, ROWS, strict=True))])).X[
        :, 0
    ] == pytest.approx(values, rel=1e-15)


@pytest.mark.parametrize("quote", ["", '"'])
def test_a_long_cell_is_within_the_limit(quote):
    limit = csv.field_size_limit()
    notes = ["note", *(f"{quote}{letter * 140_000}{quote}" for letter in "abcde")]
    data = read("".join(f"{note},{line}\n" for note, line in zip(notes, LINES, strict=True)))
    assert np.hstack([data.X, data.ranks]).tolist() == ROWS
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize("size", [1, 30, 70])
def test_where_batches_end_makes_no_difference(size, monkeypatch):
    monkeypatch.setattr("lsr.data.text_files._BATCH_CHARACTERS", size)
    notes = ["note", "a", '"two\nlines"', "c", '"three\nshort\nlines"', "e"]
    data = read("".join(f"{line},{note}\n\n" for note, line in zip(notes, LINES, strict=True)))
    assert (np.hstack([data.X, data.ranks]).tolist(), data.lines.tolist()) == (ROWS, [3, 5, 8, 10, 14])


def test_a_size_line_that_disagrees_with_the_rows_draws_a_warning():
    with pytest.warns(UserWarning, match="announces 9 rows, but 5 follow"):
        read("9,2,3\n" + BODY)


def test_arff_escapes_and_percentages():
    head = "@attribute 'it\\'s' {'O\\'Neil',\"a \\\"b\\\" 5% c\"}\n@attribute p real\n@attribute L RANKING {a,b}\n@data\n"
    data = read(head + "'O\\'Neil',5%,a>b\n\"a \\\"b\\\" 5% c\",10%,b>a%late\n'O\\'Neil',?,a>b\n")
    assert data.features == ['it\'s=a "b" 5% c', "it's=O'Neil", "p"]
    assert data.X[:2].tolist() == [[0, 1, 0.05], [1, 0, 0.1]]


REFUSED = {
    "empty": (b"", "empty"),
    "header only": (LINES[0], "no rows"),
    "lost cell": (CLEAN.replace("45,3.1", "45"), 'Line 3, column "juice": the row ends'),
    "cut off": (CLEAN[:-5], "Line 6.*the row ends"),
    "unquoted decimal comma": (CLEAN.replace("3.1", "3,1"), "Line 3, column 6"),
    "shifted into a trailing separator": (
        CLEAN.replace("\n", ",\n").replace("3.1", "3,1"),
        "Line 3, column 6",
    ),
    "open quote": (CLEAN.replace("45", '"45'), "Line 3.*quotation mark"),
    "slip in the first row": (CLEAN.replace("31", "3l"), 'Line 2, column "age": "3l"'),
    "slip in the last row": (CLEAN.replace("39", "thirty"), 'Line 6, column "age": "thirty"'),
    "slip in a first row with no header": (BODY.replace("31", "x"), 'Line 1, column "column 1"'),
    "lines count blank rows": ("Title\n\n" + CLEAN.replace("45", "\nold"), 'Line 6, column "age"'),
    "xlsx slip": (workbook(data=[HEADER, ROWS[0], ["x", *ROWS[1][1:]], *ROWS[2:]]), 'Line 3, column "age"'),
    "binary": (CLEAN + "\x00\x01\x02", "Line 7 has binary"),
    "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged"),
    "utf-16 with no mark": (CLEAN.encode("utf-16-le"), "encoding option"),
    "json": ('[{"age": 3}]', "JSON"),
    "broken workbook": (workbook(data=[HEADER, *ROWS])[:900], "damaged"),
    "sparse arff": ("@relation r\n@attribute a numeric\n@data\n{0 1}\n", "Line 4: sparse"),
    "preflib": ("# NUMBER ALTERNATIVES: 3\n5: 1,2,3\n2: 1,4\n", "Line 3.*PrefLib"),
    "broken json lines": ('{"age": 3}\n{"age": \n', "JSON"),
    "json lines of mixed types": ('{"age": 3}\n{"age": "old"}\n', "age.*number to string"),
    "broken parquet": (FRAME.to_parquet()[:-20], "Parquet"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals_name_the_cause(name):
    content, message = REFUSED[name]
    with pytest.raises(ValueError, match=message):
        read(content)


def sheet_of(rows):
    start = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
    return repacked(workbook(data=[]), "xl/worksheets/sheet1.xml", start + rows + b"</sheetData></worksheet>")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: "x,ranking\n" + "1,a>b\n" * (MAX_ROWS + 1), "200,000 rows"),
        (lambda: '{"x":1}\n' * (MAX_ROWS + 1), "200,000 rows"),
        (lambda: "".join(f'{{"x{j}":1}}\n' for j in range(5000)), "1,100 columns"),
        (lambda: pd.DataFrame({"x": np.zeros(MAX_ROWS + 1)}).to_parquet(), "200,000 rows"),
        (lambda: "\n" * 2**21, "200,000 rows"),
        (lambda: "1," * 2**20, "Line 1 is longer"),
        (lambda: ("1," * 1200 + "a>b\n") * 3, "1,100 columns"),
        (lambda: "x,ranking\n" + "".join(f"1,l{i}>l{i + 1}\n" for i in range(60)), "limit is 50"),
        (lambda: sheet_of(b"<row>" + b"<c/>" * 3_000_000 + b"</row>"), "A row of the workbook"),
        (lambda: sheet_of(b"<row><c><v>1</v></c></row>" * 300_000), "200,000 rows"),
        (lambda: sheet_of(b'<row r="9000000000"><c><v>1</v></c></row>'), "row number"),
        (lambda: sheet_of(b"<row><c><v>1</v></c></row>" * (MAX_ROWS + 2)), "200,000 rows under the first"),
        (
            lambda: sheet_of(b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
            "row 1,048,576 and column 16,384",
        ),
        (
            lambda: repacked(workbook(data=ROWS), "xl/sharedStrings.xml", b"<si/>" * 8_000_000),
            "too much text",
        ),
    ],
)
def test_limits(make, message):
    with pytest.raises(ValueError, match=message):
        read(make())


@pytest.mark.parametrize(
    ("limit", "rows", "message"),
    [
        ("table.MAX_CELLS", 2, "11 cells"),
        ("table.MAX_CELLS", 30, "11 cells"),
        ("features.MAX_FEATURES", 3, "^The file has more than 11 features"),
    ],
)
def test_limits_that_are_slow_to_reach_at_their_real_size(limit, rows, message, monkeypatch):
    assert (MAX_CELLS, MAX_FEATURES) == (12_000_000, 1_000)
    monkeypatch.setattr(f"lsr.data.{limit}", 11)
    with pytest.raises(ValueError, match=message):
        read("".join(f"{i}.5," * (12 if rows > 2 else 6) + "a>b\n" for i in range(rows)))


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "large.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(ValueError, match=f"{MAX_BYTES:,} bytes"):
        read_rankings(path)
