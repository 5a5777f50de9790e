// RUN: not opt --canonicalize=max-iterations=many

module {}
