"""How alike two writings are in style, whatever they say."""
