"""What a declaration's code makes certain, as typed records that are read from syntax trees."""
