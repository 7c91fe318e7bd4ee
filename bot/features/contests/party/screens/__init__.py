"""What a party's messages show."""
