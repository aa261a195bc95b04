package dev.lockstep.comparator;

import dev.lockstep.messaging.store.Stored;
import dev.lockstep.model.Json;
import dev.lockstep.model.message.Lane;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity(name = "ComparatorLane")
@Table(schema = ComparatorChannels.NAME, name = "lanes")
class DocketRow implements Stored {
  @Id String id;

  String document;

  DocketRow() {}

  DocketRow(Lane lane, Docket docket) {
    id = lane.id();
    document = Json.write(docket);
  }

  @Override
  public String id() {
    return id;
  }
}
