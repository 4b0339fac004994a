"""Workbooks whose columns are formatted as text, so that 1-5 typed into one does not become a date."""

import io

import odfdo
import xlsxwriter

from bridge.files.cells import Rows

WIDEST = 70  # letters
AS_TYPED = '<number:text-style style:name="as_typed"><number:text-content/></number:text-style>'


def widths(rows: Rows) -> list[int]:
    return [min(WIDEST, 3 + max(len(str(cell)) for cell in column)) for column in zip(*rows, strict=True)]


def as_xlsx(rows: Rows) -> bytes:
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet, text = book.add_worksheet(), book.add_format({"num_format": "@"})
        sheet.freeze_panes(1, 1)
        for x, width in enumerate(widths(rows)):
            sheet.set_column(x, x, width, text)
        for y, row in enumerate(rows):
            for x, value in enumerate(row):
                if not isinstance(value, str):
                    sheet.write_number(y, x, value)
                elif value:  # not `write`, which would take "=…" for a formula
                    sheet.write_string(y, x, value)
    return data.getvalue()


def as_ods(rows: Rows) -> bytes:
    book, sheet, data = odfdo.Document("spreadsheet"), odfdo.Table("Sheet1"), io.BytesIO()
    text = odfdo.Style("table-cell", name="text")
    text.set_attribute("style:data-style-name", "as_typed")
    book.insert_style(AS_TYPED)
    book.insert_style(text, automatic=True)
    for x, width in enumerate(widths(rows)):
        book.insert_style(odfdo.Style("table-column", name=f"column{x}", width=f"{2 * width}mm"), automatic=True)
        sheet.append_column(odfdo.Column(default_cell_style="text", style=f"column{x}"))
    sheet.set_values([[None if value == "" else value for value in row] for row in rows])
    book.body.clear()
    book.body.append(sheet)
    book.save(data)
    return data.getvalue()
