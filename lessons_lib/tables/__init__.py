"""Read a table as people save it. pandas is imported only when one is read."""

from .reading import read_table
from .refusals import Blank, Fix, Refusal, listed, option, printable
from .table import Table

__all__ = ["Blank", "Fix", "Refusal", "Table", "listed", "option", "printable", "read_table"]
