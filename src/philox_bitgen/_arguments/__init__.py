"""Read arguments in the forms that people have them, with errors that name the argument."""
