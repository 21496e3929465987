"""The style engine: what a writer's small movements have in common, whatever the words."""
