"""The steps of the Enrol page: choose files, check what was found, enrol."""
