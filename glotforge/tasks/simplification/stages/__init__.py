"""This task's stages."""
