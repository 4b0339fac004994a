"""Playing the NPCs at the table: whose turns are due, what they intend, and carrying that out."""
