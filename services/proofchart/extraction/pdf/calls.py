"""The PDFium functions that are called for every line or object of a page.

Checking arguments is over half the cost of such a call, so these do not. Pass them only ints,
ctypes values and the results of `byref`.
"""

from collections.abc import Callable
from ctypes import PYFUNCTYPE, c_double, c_int, c_void_p, cast
from typing import Any

import pypdfium2.raw as pdfium


class Handle(c_void_p):
    """A page object. ctypes would turn a plain `c_void_p` into an int, too wide to pass back."""


def _unchecked(function: Any, result: Any = c_int) -> Callable[..., Any]:
    return PYFUNCTYPE(result)(cast(function, c_void_p).value or 0)


character_box = _unchecked(pdfium.FPDFText_GetLooseCharBox)
character_ink = _unchecked(pdfium.FPDFText_GetCharBox)
character_origin = _unchecked(pdfium.FPDFText_GetCharOrigin)
character_matrix = _unchecked(pdfium.FPDFText_GetMatrix)
character_size = _unchecked(pdfium.FPDFText_GetFontSize, c_double)
character_object = _unchecked(pdfium.FPDFText_GetTextObject, Handle)
count_runs = _unchecked(pdfium.FPDFText_CountRects)
run_box = _unchecked(pdfium.FPDFText_GetRect)

page_object = _unchecked(pdfium.FPDFPage_GetObject, Handle)
form_object = _unchecked(pdfium.FPDFFormObj_GetObject, Handle)
count_form_objects = _unchecked(pdfium.FPDFFormObj_CountObjects)
object_type = _unchecked(pdfium.FPDFPageObj_GetType)
object_bounds = _unchecked(pdfium.FPDFPageObj_GetBounds)
object_matrix = _unchecked(pdfium.FPDFPageObj_GetMatrix)
fill_color = _unchecked(pdfium.FPDFPageObj_GetFillColor)
text_mode = _unchecked(pdfium.FPDFTextObj_GetTextRenderMode)
path_mode = _unchecked(pdfium.FPDFPath_GetDrawMode)
count_segments = _unchecked(pdfium.FPDFPath_CountSegments)
set_active = _unchecked(pdfium.FPDFPageObj_SetIsActive)
