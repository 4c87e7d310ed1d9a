"""From the model's choices and the user's rules to changes in running text."""
