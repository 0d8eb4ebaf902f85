"""The checker: operation -> cases -> subject -> judge -> cause -> shrink -> report."""
