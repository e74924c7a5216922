"""Blind grading of whole comments: the sheets, the grades that are kept, and calibration."""
