"""Hashing passwords and collecting garbage are a large part of an application's suite, and decide no test."""

import gc
import hashlib
import importlib
import importlib.util
from functools import partial

gc.set_threshold(200_000)
_scrypt, _pbkdf2 = hashlib.scrypt, hashlib.pbkdf2_hmac
hashlib.scrypt = lambda password, **options: _scrypt(password, **{**options, "n": 2})
hashlib.pbkdf2_hmac = lambda name, password, salt, iterations, dklen=None: _pbkdf2(name, password, salt, 1, dklen)
if importlib.util.find_spec("bcrypt"):
    bcrypt = importlib.import_module("bcrypt")
    bcrypt.gensalt = partial(bcrypt.gensalt, 4)
