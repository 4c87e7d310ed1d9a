"""All that only training needs. Applying a model imports nothing from here."""
