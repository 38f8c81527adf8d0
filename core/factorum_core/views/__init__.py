"""What each audience may see of a campaign, and the facts that every front end words alike."""
