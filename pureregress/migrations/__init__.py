"""What earlier releases stored, and how to convert it. Other code knows only the forms of today."""
