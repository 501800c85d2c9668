"""Whose site is this, and at what address?"""
