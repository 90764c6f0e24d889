"""The ways of moving the walker. One controller at a time has it; protocol.py says what one is.

smooth_path.py and path_follower.py are the steering that several of them share.
"""
