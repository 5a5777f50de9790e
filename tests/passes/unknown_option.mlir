// RUN: not opt --canonicalize=topdown=true

module {}
