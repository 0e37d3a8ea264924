"""What the search reads of a match. It is made again, and so is never merged."""

from bgcore.analysis.search.index import FORMAT, Index
from bgcore.storage.kind import Kind
from bgcore.storage.kinds import SEARCH_INDEX

INDEX = Kind[Index](SEARCH_INDEX, FORMAT, read=Index.read, write=Index.document, merge=None)
