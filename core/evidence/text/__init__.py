"""Evidence from pages, lines, words and characters, whatever the script."""
