"""What runs in the limited process: everything that calls pdfium."""
