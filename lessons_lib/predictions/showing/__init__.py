"""From numbers to text, JSON, a page and a panel."""
