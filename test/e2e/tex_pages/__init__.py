"""Documents that both pdfTeX and texc read, and the means to compare what they make of them."""
