"""What a variant is, and what it makes legal and pays."""

from .rules import MAX_SEATS, Rules, built_in_variants

__all__ = ["MAX_SEATS", "Rules", "built_in_variants"]
