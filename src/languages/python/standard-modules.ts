/** The public top-level modules of the standard library, in any supported version of Python. */
export const STANDARD_MODULES: ReadonlySet<string> = new Set(
  `__future__ _thread abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop
  base64 bdb binascii binhex bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop
  collections colorsys compileall compression concurrent configparser contextlib contextvars copy copyreg crypt csv
  ctypes curses dataclasses datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno
  faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob
  graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools
  json keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib
  msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev
  pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd
  py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched
  secrets select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3
  sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys
  sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap this threading time timeit tkinter token
  tokenize tomllib trace traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu uuid
  venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib
  zoneinfo`.split(/\s+/),
);

/** Those whose functions return strings, numbers and their own objects, whatever they are given. */
export const PLAIN_MODULES: ReadonlySet<string> = new Set(
  `base64 binascii bz2 calendar codecs csv datetime decimal difflib errno fnmatch fractions getpass gettext glob gzip
  hashlib hmac html io ipaddress json locale logging lzma math mimetypes os pathlib platform posixpath pprint secrets
  shlex shutil socket ssl stat string struct subprocess tarfile tempfile textwrap time tomllib traceback unicodedata
  urllib uuid warnings zipfile zlib zoneinfo`.split(/\s+/),
);

/** The class of the library summary that stands for each module that it describes. */
export const MODULE_SUMMARIES: ReadonlyMap<string, string> = new Map([
  ...`typing collections functools itertools threading concurrent multiprocessing contextlib copy asyncio atexit re queue
  weakref dataclasses signal heapq`
    .split(/\s+/)
    .map((name): [string, string] => [name, `${name}_module`]),
  ["typing_extensions", "typing_module"],
  ["collections.abc", "typing_module"],
  ["concurrent.futures", "futures_module"],
]);
