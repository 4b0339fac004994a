"""What several actions do to a fight: roll, wound, grip, move. The chapters only read it; these change it."""
