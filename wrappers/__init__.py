"""One module per outside tool. No normalization logic lives here."""
