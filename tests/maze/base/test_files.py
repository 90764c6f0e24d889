"""Decoding text that does not say how it is encoded."""

import pytest

from maze.base.files import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "text", ["┌───────┬─┐\n└───────┴─┘\n", "% % % %\n%%%%%%%\n", "2 2\n9 12 4\n"]
)
def test_text_with_no_byte_order_mark(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text
