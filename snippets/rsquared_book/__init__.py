"""This book's figures, drills, theme and command."""
