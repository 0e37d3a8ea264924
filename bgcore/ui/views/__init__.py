"""Pure functions from the model to markup."""
