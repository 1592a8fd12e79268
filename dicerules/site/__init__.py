"""The site: a Markdown extension that fills pages from the kernel and the ledger."""
