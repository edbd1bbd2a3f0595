"""The bar in words, for a phone and for plain lines. They tell what the cells show, and no more."""
