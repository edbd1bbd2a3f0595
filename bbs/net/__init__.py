"""Telnet, SSH and the local socket behind one line interface."""

import warnings

# asyncssh names DSA's types as it is imported. We never offer DSA, so nobody need hear of it.
warnings.filterwarnings("ignore", "DSA is deprecated", module="asyncssh")
warnings.filterwarnings("ignore", "Diffie-Hellman over finite fields", module="asyncssh")
