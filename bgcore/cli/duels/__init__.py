"""What `bgcore duel` needs: its players, and their duplicate games."""
