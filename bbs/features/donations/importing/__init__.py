"""Reads donations from a payment service's or a spreadsheet's CSV file."""
