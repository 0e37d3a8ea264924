"""All of the page's logic, with no browser imports. Internal: nothing here is a public API."""
