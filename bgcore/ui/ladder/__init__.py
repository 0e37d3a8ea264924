"""The ladder of levels with the player's rating, and the dice of all games against them."""
