"""From a suggestion to new bytes on disk: render, place, verify, write."""
