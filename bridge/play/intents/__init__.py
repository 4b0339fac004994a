"""A handler for each intent of the protocol. `table` lists them, with who may send each."""
