"""The companion as a static site. See docs/book.md.

The libraries of the extra "book" are imported where they are used, so this package loads without.
"""
