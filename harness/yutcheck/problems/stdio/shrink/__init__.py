"""Making a failing input smaller, in whichever ways its source allows, without ever making it illegal."""
