package dev.lockstep.comparator;

import dev.lockstep.messaging.store.Stored;
import dev.lockstep.model.message.Answer;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity(name = "ComparatorChunk")
@Table(schema = ComparatorChannels.NAME, name = "chunks")
class ChunkRow implements Stored {
  @Id String id;

  String lane;
  byte[] content;

  ChunkRow() {}

  ChunkRow(Answer.Chunk chunk) {
    id = id(chunk.answerId(), chunk.index());
    lane = chunk.lane().id();
    content = chunk.bytes().array();
  }

  static String id(String answerId, int index) {
    return answerId + "-" + index;
  }

  @Override
  public String id() {
    return id;
  }
}
