"""Single stages on a user's own data: the functions behind the commands of the same names."""
