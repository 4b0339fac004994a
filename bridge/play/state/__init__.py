"""What is kept between requests: worlds, their scenes, and the steps that can be undone."""
