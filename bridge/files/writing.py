"""Spreadsheets whose text stays text, and files that are replaced whole or not at all."""

import csv
import io
import os
import re
import zipfile
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path

from bridge.errors import UserError

Rows = Sequence[Sequence[str | float]]

# In a CSV file, a spreadsheet would run these as formulas; an apostrophe before them makes them text.
GUARDED = re.compile(r"[=+@'\t\r]|-.")
WIDEST = 70  # letters

XML = '<?xml version="1.0" encoding="UTF-8"?>'
OOXML = "http://schemas.openxmlformats.org"
ODF = "urn:oasis:names:tc:opendocument:xmlns"


def write_spreadsheet(file: Path, rows: Rows) -> None:
    if (form := FORMS.get(file.suffix.lower())) is None:
        raise UserError(f"Cannot tell the format of {file}: end its name with one of {', '.join(FORMS)}.")
    write_whole(file, form(rows))


def write_whole(file: Path, data: bytes) -> None:
    draft = file.with_name(f".{os.getpid()}.estoc-draft")
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise UserError(f"Cannot write {file} ({error.strerror}): check its folder, and that it is not open.") from None


def column_letters(index: int) -> str:
    """A spreadsheet's name for a column, from A for 0."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def as_text(rows: Rows, separator: str) -> bytes:
    text = io.StringIO()
    guarded = ([f"'{cell}" if isinstance(cell, str) and GUARDED.match(cell) else cell for cell in row] for row in rows)
    csv.writer(text, delimiter=separator).writerows(guarded)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents


def widths(rows: Rows) -> list[int]:
    return [min(WIDEST, 3 + max(len(str(cell)) for cell in column)) for column in zip(*rows, strict=True)]


def as_xlsx(rows: Rows) -> bytes:
    """Columns are formatted as text, so that 1-5 typed into one does not become a date."""

    def cell(value: str | float, place: str) -> str:
        if isinstance(value, str):
            return f'<c r="{place}" s="1" t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else ""
        return f'<c r="{place}"><v>{value}</v></c>'

    def links(*parts: tuple[str, str]) -> str:
        kinds = f"{OOXML}/officeDocument/2006/relationships"
        each = "".join(f'<Relationship Id="{kind}" Type="{kinds}/{kind}" Target="{to}"/>' for kind, to in parts)
        return f'{XML}<Relationships xmlns="{OOXML}/package/2006/relationships">{each}</Relationships>'

    main = f'xmlns="{OOXML}/spreadsheetml/2006/main"'
    types = "".join(
        f'<Override PartName="/xl/{part}.xml" '
        f'ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>'
        for part, kind in (("workbook", "sheet.main"), ("worksheets/sheet1", "worksheet"), ("styles", "styles"))
    )
    columns = "".join(
        f'<col min="{at}" max="{at}" width="{width}" customWidth="1" style="1"/>'
        for at, width in enumerate(widths(rows), 1)
    )
    lines = "".join(
        f'<row r="{y}">' + "".join(cell(value, f"{column_letters(x)}{y}") for x, value in enumerate(row)) + "</row>"
        for y, row in enumerate(rows, 1)
    )
    return zipped({
        "[Content_Types].xml": f'{XML}<Types xmlns="{OOXML}/package/2006/content-types"><Default Extension="rels" '
        f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>',
        "_rels/.rels": links(("officeDocument", "xl/workbook.xml")),
        "xl/_rels/workbook.xml.rels": links(("worksheet", "worksheets/sheet1.xml"), ("styles", "styles.xml")),
        "xl/workbook.xml": f'{XML}<workbook {main} xmlns:r="{OOXML}/officeDocument/2006/relationships">'
        '<sheets><sheet name="Sheet1" sheetId="1" r:id="worksheet"/></sheets></workbook>',
        "xl/styles.xml": f'{XML}<styleSheet {main}><fonts><font><sz val="11"/><name val="Calibri"/></font></fonts>'
        '<fills><fill><patternFill patternType="none"/></fill></fills><borders><border/></borders>'
        '<cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/><xf numFmtId="49" applyNumberFormat="1"/></cellXfs>'
        '<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
        "xl/worksheets/sheet1.xml": f'{XML}<worksheet {main}><sheetViews><sheetView workbookViewId="0">'
        '<pane xSplit="1" ySplit="1" topLeftCell="B2" state="frozen"/></sheetView></sheetViews>'
        f"<cols>{columns}</cols><sheetData>{lines}</sheetData></worksheet>",
    })  # fmt: skip


def as_ods(rows: Rows) -> bytes:
    def cell(value: str | float) -> str:
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        filled = f"<table:table-cell office:value-type={kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"
        return "<table:table-cell/>" if value == "" else filled

    mime = "application/vnd.oasis.opendocument.spreadsheet"
    parts = {"office": "office", "table": "table", "text": "text", "style": "style", "number": "datastyle"}
    spaces = " ".join(f'xmlns:{prefix}="{ODF}:{name}:1.0"' for prefix, name in parts.items())
    sizes = "".join(
        f'<style:style style:name="w{width}" style:family="table-column">'
        f'<style:table-column-properties style:column-width="{2 * width}mm"/></style:style>'
        for width in sorted(set(widths(rows)))
    )
    columns = "".join(
        f'<table:table-column table:style-name="w{width}" table:default-cell-style-name="text"/>'
        for width in widths(rows)
    )
    lines = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return zipped({
        "mimetype": mime,
        "META-INF/manifest.xml": f'{XML}<manifest:manifest xmlns:manifest="{ODF}:manifest:1.0" manifest:version="1.2">'
        f'<manifest:file-entry manifest:full-path="/" manifest:media-type="{mime}"/>'
        '<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/></manifest:manifest>',
        "content.xml": f'{XML}<office:document-content {spaces} office:version="1.2"><office:automatic-styles>{sizes}'
        '<number:text-style style:name="as_typed"><number:text-content/></number:text-style>'
        '<style:style style:name="text" style:family="table-cell" style:data-style-name="as_typed"/>'
        '</office:automatic-styles><office:body><office:spreadsheet><table:table table:name="Sheet1">'
        f"{columns}{lines}</table:table></office:spreadsheet></office:body></office:document-content>",
    })  # fmt: skip


def zipped(parts: dict[str, str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text, zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED)
    return data.getvalue()


FORMS: dict[str, Callable[[Rows], bytes]] = {
    ".xlsx": as_xlsx,
    ".ods": as_ods,
    ".csv": lambda rows: as_text(rows, ","),
    ".tsv": lambda rows: as_text(rows, "\t"),
}
